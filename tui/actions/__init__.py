"""One list of what can be done. Menus, buttons, typed lines and help are all made from it."""
