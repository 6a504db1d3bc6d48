"""The numbers in For Sale's `steady`, for the bot and the kernels alike. This module loads no numba."""

POINTS_PER_COIN = 8  # solo: what a coin must buy, in points of property over the dummy
WORTH_WINNING = 5  # solo: the lead of the best cheque over the second that calls for the highest card
WORTH_AVOIDING = 7  # solo: the lead of the second over the worst that calls for a middling card
BID_SHARE = 3  # auctions: bid up to a third of the gap
DUEL_WIDE_GAP = 9  # the gap between cheques at which the highest card is always played
BASE_WIDE_GAP = 15
