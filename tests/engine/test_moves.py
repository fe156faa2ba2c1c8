import pytest

from raider_tui.engine import (
    Bid,
    Call,
    Calza,
    Fold,
    Reroll,
    Take,
    Total,
    UnreadableMove,
    parse_move,
)

GRAMMAR = [
    (Bid(5, 3), "5x3", ["five threes", "5 3", "5 3s", "5 3's", "bid 5 threes", "5×3", " 5 X 3 "]),
    (Bid(5, 3), "5x3", ["5 3’s", "５ｘ３", "5*3", "five three's", "5, 3"]),
    (Bid(1, 6), "1x6", ["One Six.", "one sixes"]),
    (Bid(21, 6), "21x6", ["twenty-one sixes", "twenty one sixes"]),
    (Bid(20, 1), "20x1", ["twenty ones", "twenty one"]),
    (Bid(5, 3, 10), "5x3 bet 10", ["five threes, bet 10", "5 3 bet ten", "5x3 bet10"]),
    (Bid(5, 3, 25), "5x3 bet 25", ["5x3 bet twenty five", "5x3 bet twenty-five"]),
    (Bid(20, 2, 0), "20x2 bet 0", ["twenty twos bet zero"]),
    (Total(7), "total 7", ["7", "seven", "a total of 7", "bid 7"]),
    (Total(7, 50), "total 7 bet 50", ["seven, bet fifty"]),
    (Call(), "call", ["raider", "liar", "challenge", "Raider!", "call liar"]),
    (
        Call(),
        "call",
        ["I call", "bluff", "Dudo!", "I call your bluff", "you're lying", "I doubt it"],
    ),
    (
        Call(),
        "call",
        ["that's a lie", "you’re a liar", "I'll call that", "call, please", "ca\u200dll"],
    ),
    (Bid(3, 4), "3x4", ["I bid three fours", "raise 3 4", "I'll raise to 3 fours", "bid 3x4"]),
    (Bid(1, 4), "1x4", ["a four", "a 4", "I bid a four", "raise to a four"]),
    (Bid(1, 1), "1x1", ["an ace", "one ace", "a one"]),
    (Bid(3, 1), "3x1", ["three aces", "3 aces"]),
    (Total(8), "total 8", ["I bid eight", "raise to a total of 8"]),
    (Calza(), "calza", ["Calza!", "spot on", "spot-on", "exact", "exactly", "I call spot on"]),
    (Fold(), "fold", ["FOLD.", "I fold"]),
    (Take(), "take", ["Take", "I take it", "I'll take the cup"]),
    (Reroll((2,)), "reroll 2", ["I reroll 2"]),
    (Reroll((1, 4)), "reroll 1 4", ["reroll 4, 1", "re-roll 14", "reroll one four"]),
    (Reroll(), "reroll", ["reroll all"]),
]
AMBIGUOUS = ["I", "raise", "aces", "a", "I don't call", "not a bluff", "raise by 2", "raise 2"]


@pytest.mark.parametrize(("move", "canonical", "others"), GRAMMAR, ids=str)
def test_the_grammar(move, canonical, others):
    assert str(move) == canonical
    for text in (canonical, *others):
        assert parse_move(text) == move, text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "threes",
        "5x",
        "-1x3",
        "5x3 bet",
        "1 2 3",
        "call bet 5",
        "9" * 5000,
        "\x1b[2J",
        *AMBIGUOUS,
    ],
)
def test_anything_else_is_unreadable_and_gets_examples(text):
    with pytest.raises(UnreadableMove, match="such as 3x5") as refusal:
        parse_move(text)
    assert str(refusal.value).isprintable() and len(str(refusal.value)) < 160


def test_a_bid_in_words_reads_back():
    assert [Bid(1, 6).words, Bid(2, 6).words] == ["1 six", "2 sixes"]
    bids = [Bid(count, face) for count in range(1, 49) for face in range(1, 7)]
    for move in (*bids, *map(Total, range(2, 13))):
        assert parse_move(move.words) == move
