// Only for its flags: every call into libjpeg is in CCodecs.
