"""`sentail serve` under load on loopback, and its workbench with a large file."""
