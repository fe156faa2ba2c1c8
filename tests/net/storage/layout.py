"""Lists what stored logs depend on: tags, the order and names of fields, defaults and bots' names.

python -m tests.net.storage.layout > tests/net/storage/samples/layout-vN.txt
"""

from msgspec import NODEFAULT, Struct, inspect

from raider_tui.engine.bots import BOT_NAMES
from raider_tui.net.storage.journal import Line
from raider_tui.net.table.acts import Act


def layout():
    lines = [f"bot {at} {name}" for at, name in enumerate(BOT_NAMES)]
    seen = set()

    def walk(info, path):
        if isinstance(info, inspect.StructType):
            path = f"{path.split()[-1].split('.')[-1]}:{info.tag}" if info.tag else path
            if (info.cls, path) in seen:
                return
            seen.add((info.cls, path))
            lines.append(f"{path} is {'an array' if info.array_like else 'a map'}")
            for at, field in enumerate(info.fields):
                place = f"{path}.{at if info.array_like else field.encode_name}"
                plain = field.default is not NODEFAULT and not isinstance(field.default, Struct)
                lines.append(f"{place} = {field.default!r}" if plain else place)
                walk(field.type, place)
        elif isinstance(info, inspect.LiteralType):
            lines.extend(f"{path} may be {value!r}" for value in info.values)
        for name in ("types", "item_types", "item_type", "value_type", "type"):
            parts = getattr(info, name, ())
            for part in parts if isinstance(parts, tuple) else [parts]:
                walk(part, path)

    walk(inspect.type_info(Act), "act")
    walk(inspect.type_info(Line), "record")
    return sorted(set(lines))


if __name__ == "__main__":
    print("\n".join(layout()))
