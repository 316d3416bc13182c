"""Lines as people speak them. All of this is tried only on a line that the exact reading has refused."""
