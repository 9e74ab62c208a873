//! Compiles the C++ expressions of constraints, default values and type transforms.
