"""Problem text to statements: by a grammar, and by a model where the grammar has no parse."""
