"""From terms as they were read to FormalGeo's CDL, whose order of letters depends on the figure."""
