"""The messages between the page and the engine. Structs only: the page's types are generated from them."""
