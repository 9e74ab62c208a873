class Vector<int n> { assert !gt(n, 0), "the size " # n # " is not positive"; }

def X : Vector<0>;
