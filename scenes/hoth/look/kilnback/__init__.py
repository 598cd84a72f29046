"""The walker's model, a Kilnback: a boiler under overlapping shell plates, with stacks, tusks and one lens."""
