"""One module a file format. Readers give definitions; `Network` checks them."""
