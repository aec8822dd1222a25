# Problems that the project draws and words itself.
name: generated
