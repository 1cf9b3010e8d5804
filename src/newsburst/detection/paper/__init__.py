"""The stages of Duarte, Pereira and Aguiar (2019). Equation numbers are the paper's."""
