"""The API's descriptions of itself, made from the same models that it speaks."""
