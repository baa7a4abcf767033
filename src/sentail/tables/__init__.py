"""Reading and writing users' files. Import the module that you need: each is cheap on its own."""
