"""With this folder on its path, a server takes `pseudo_settings` in place of its own."""

import os

import django.conf

django.conf.ENVIRONMENT_VARIABLE = "PSEUDO_SETTINGS_MODULE"
os.environ["PSEUDO_SETTINGS_MODULE"] = "pseudo_settings"
