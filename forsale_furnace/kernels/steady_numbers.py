"""The numbers in `steady`, for the bot and the kernels alike. This module loads no numba."""

# For Sale
POINTS_PER_COIN = 8  # solo: what a coin must buy, in points of property over the dummy
WORTH_WINNING = 5  # solo: the lead of the best cheque over the second that calls for the highest card
WORTH_AVOIDING = 7  # solo: the lead of the second over the worst that calls for a middling card
BID_SHARE = 3  # auctions: bid up to a third of the gap
DUEL_WIDE_GAP = 9  # the gap between cheques at which the highest card is always played
BASE_WIDE_GAP = 15

# Furnace. A resource counts for about half of what it sells for, since it earns nothing without a card to sell it.
PRICES = {"coal": 1, "iron": 2, "oil": 4, "token": 4, "money": 2}
LOWEST_TO_WIN = 3  # lower discs go for compensation
RERUN_ABOVE = 2  # money
