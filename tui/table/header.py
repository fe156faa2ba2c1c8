"""The top two rows: where we are, and the house rules."""

from textual.geometry import Region

from ..present.rules import guide
from ..widgets.canvas import Canvas, width_of
from ..widgets.cells import shorten
from .scene import TableScene


def draw_header(canvas: Canvas, scene: TableScene) -> None:
    model, table, width = scene.model, scene.view.table, canvas.box.width
    facts = [model.hand_text, *(fact.text for fact in model.facts)]
    may_change = not (table.solo or table.reserved)
    if may_change and (len(table.people) > 1 or model.you != table.host):
        facts.append(f"host {shorten(table.host, 12)}")
    if scene.view.unchecked:
        facts.append("unchecked")
    right = " · ".join(facts)
    start = width - 1 - width_of(right)
    canvas.write(start, 0, right, "plain")
    title = f" · {model.title}"
    name = shorten(model.name, start - 3 - len(title))
    canvas.line(Region(1, 0, start - 2, 1), (name, "notice"), (title, "strong"), align=0)

    own_rules = model.special and model.special.rules
    orders = (() if own_rules else guide(table.rules).orders) or ("",)
    lines = [" · ".join(filter(None, [*model.house_rules, order])) for order in orders]
    lines.append(lines[-1].replace(" · ", ", "))
    more = f"… {scene.key_for('rules')} for all"
    cut = lines[-1][: width - 2 - len(more)] + more
    canvas.write(1, 1, next((line for line in lines if len(line) <= width - 2), cut), "muted")
    canvas.spot(Region(0, 1, width, 1), "rules")
