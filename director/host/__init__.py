"""A game that keeps its own loop: cutscenes attached to it, and its picture recorded and rewound."""
