"""The statistics of the method. The scenario is the unit throughout."""
