"""What every feature costs, on small and large inputs. docs/width.md gives the method and the figures."""
