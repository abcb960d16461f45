package let programVersion: String = "1.0.0"
