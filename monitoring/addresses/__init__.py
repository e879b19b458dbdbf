"""The addresses that the server may call. Only site administrators enter or see them."""
