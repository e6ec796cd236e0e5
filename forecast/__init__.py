"""Election numbers: sources, as-of views, models, simulation and scores. No HTML and no charts."""
