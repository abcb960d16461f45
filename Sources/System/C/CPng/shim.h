// Only for its flags: every call into libpng is in CCodecs.
