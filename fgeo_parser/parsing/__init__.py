"""The order of the stages, and making the picture and the text agree."""
