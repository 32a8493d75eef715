"""Reasons for "impossible": arguments for people and certificates for machines."""
