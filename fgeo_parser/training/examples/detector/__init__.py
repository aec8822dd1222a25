"""The detector's examples."""
