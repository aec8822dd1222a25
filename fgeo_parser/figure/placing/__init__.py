"""What statements mean on coordinates, and placing a figure so that they hold."""
