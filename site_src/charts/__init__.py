"""From a chart's data, through Altair, to small inline SVG."""
