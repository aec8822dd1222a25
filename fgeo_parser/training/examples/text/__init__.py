"""The text model's examples."""
