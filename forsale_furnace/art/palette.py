"""One colour for each seat and each kind of goods, throughout the kit.

The seats' colours are from Okabe and Ito's set for colour-blind readers, and show on light and dark pages alike.
"""

SEAT_COLOURS = {
    "player": "#0072B2",
    "automa": "#D55E00",
    "dummy": "#8A8A8A",
    "p1": "#0072B2",
    "p2": "#E69F00",
    "p3": "#009E73",
    "p4": "#CC79A7",
    "p5": "#56B4E9",
    "p6": "#D55E00",
}

GOODS_COLOURS = {
    "coal": "#5B5F68",
    "iron": "#7FA3BF",
    "oil": "#8E5BA6",
    "token": "#3E9B74",
    "mixed": "#A9825A",
    "money": "#E3B23C",
}

GREEN_CLOTH, SLATE_CLOTH = "#1E4D3F", "#2C3440"
