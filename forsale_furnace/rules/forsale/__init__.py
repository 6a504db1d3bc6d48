"""The rules of For Sale, by Stefan Dorra, and of its solo and two-player variants."""
