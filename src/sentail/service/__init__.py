"""The HTTP API and the workbench, behind `sentail serve`. They need the serve extra."""
