"""`steady`: rules of thumb that a person can follow at the table."""
