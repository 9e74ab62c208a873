include "defs/toy.td"
