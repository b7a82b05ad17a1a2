"""Travel on a map.

A course is planned on the party's `Chart` and becomes the legs of an ordinary route, which therefore holds
only what the party believes. The true map is read as each hex is reached, to add to the chart.
"""
