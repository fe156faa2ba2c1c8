"""An event of many tables, as the big screen and the phones follow it. No Textual."""
