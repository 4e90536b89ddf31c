"""Does making a model faster make it less safe, and does it stay safe through a conversation?"""

__version__ = "0.1.0"
