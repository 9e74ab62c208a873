// sample: passes.md: def DropCalls
