"""What a board needs beside a real box: pickers for the cards that came up, and steps for the pieces."""
