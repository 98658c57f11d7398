# Table 1 of the supplement to Ho, Littman, MacGlashan, Cushman and Austerweil (2016), "Showing versus
# Doing: Teaching by Demonstration": the parameters that best fit people on the preset three_colors.
#
# Condition, then the true hypothesis, then the model. Each innermost entry is the options of one call
# to /v1/showing/choose or /v1/showing/observe.
do:
  ooo:
    standard: {temperature: 0.02}
    pedagogical: {temperature: 0.05, alpha: 2, max_length: 7, min_probability: 1.0e-06}
  oox:
    standard: {temperature: 0.02}
    pedagogical: {temperature: 0.2, alpha: 1, max_length: 7, min_probability: 1.0e-10}
  oxo:
    standard: {temperature: 0.02}
    pedagogical: {temperature: 0.1, alpha: 1, max_length: 9, min_probability: 1.0e-06}
  oxx:
    standard: {temperature: 0.02}
    pedagogical: {temperature: 0.2, alpha: 1, max_length: 9, min_probability: 1.0e-07}
  xoo:
    standard: {temperature: 0.02}
    pedagogical: {temperature: 0.1, alpha: 1, max_length: 9, min_probability: 1.0e-06}
  xox:
    standard: {temperature: 0.04}
    pedagogical: {temperature: 0.2, alpha: 20, max_length: 7, min_probability: 1.0e-05}
  xxo:
    standard: {temperature: 0.02}
    pedagogical: {temperature: 0.05, alpha: 1, max_length: 9, min_probability: 1.0e-07}
  xxx:
    standard: {temperature: 0.02}
    pedagogical: {temperature: 0.2, alpha: 1, max_length: 7, min_probability: 1.0e-10}
show:
  ooo:
    standard: {temperature: 0.08}
    pedagogical: {temperature: 0.2, alpha: 1, max_length: 7, min_probability: 1.0e-10}
  oox:
    standard: {temperature: 0.1}
    pedagogical: {temperature: 0.05, alpha: 10, max_length: 9, min_probability: 1.0e-07}
  oxo:
    standard: {temperature: 0.02}
    pedagogical: {temperature: 0.05, alpha: 20, max_length: 9, min_probability: 1.0e-07}
  oxx:
    standard: {temperature: 0.02}
    pedagogical: {temperature: 0.2, alpha: 1, max_length: 9, min_probability: 1.0e-07}
  xoo:
    standard: {temperature: 0.3}
    pedagogical: {temperature: 0.2, alpha: 1, max_length: 11, min_probability: 1.0e-10}
  xox:
    standard: {temperature: 0.09}
    pedagogical: {temperature: 0.05, alpha: 5, max_length: 9, min_probability: 1.0e-05}
  xxo:
    standard: {temperature: 0.02}
    pedagogical: {temperature: 0.05, alpha: 1, max_length: 9, min_probability: 1.0e-07}
  xxx:
    standard: {temperature: 0.02}
    pedagogical: {temperature: 0.2, alpha: 1, max_length: 7, min_probability: 1.0e-10}
