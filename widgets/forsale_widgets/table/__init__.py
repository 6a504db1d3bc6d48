"""The clickable table that boards, lessons and puzzles share."""
