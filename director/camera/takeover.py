"""Takes the camera from the player for a shot, moves from shot to shot, and gives the camera back."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from director.camera.blend import Blend
from director.camera.damping import eased, require_dt
from director.camera.view import PointLike, View


@dataclass(slots=True)
class Layer:
    """A view that is on screen, or that a newer one is still blending over."""

    key: Hashable  # None for the player's view
    seconds: float  # that it takes to blend in
    age: float = 0.0  # s
    view: View | None = None  # None for the player's view, which is given afresh in each frame
    pivot: PointLike | None = None  # the point that blends to and from it go round
    blend: Blend = field(default_factory=Blend)

    @property
    def weight(self) -> float:
        return eased(self.age / self.seconds) if self.seconds > 0 else 1.0


@dataclass(slots=True)
class Takeover:
    blend_in: float = 0.5  # s; 0 is a cut
    blend_out: float = 0.7  # s
    share: float = 0.0  # 0 is the player's view and 1 a shot
    cuts: int = 0  # how many times the view has jumped
    layers: list[Layer] = field(default_factory=lambda: [Layer(None, 0.0)])  # the newest is last

    @property
    def is_idle(self) -> bool:
        return len(self.layers) == 1 and self.layers[0].key is None

    def switch(self, key: Hashable, seconds: float | None = None) -> Layer:
        """Start to blend to the shot `key` from wherever the view is. A key of None is the player's view."""
        if seconds is None:
            seconds = self.blend_out * self.share if key is None else self.blend_in
        self.layers.append(Layer(key, seconds))
        self.cuts += seconds <= 0
        return self.layers[-1]

    def update(self, dt: float, view: View, shot: View | None) -> View:
        """Return the blended view. With no `shot` it blends back from the last, which also covers aborts and skips."""
        require_dt(dt)
        layer = self.layers[-1]
        if (shot is None) != (layer.key is None):
            layer = self.switch(None if shot is None else "shot")
        if shot is not None:
            layer.view, layer.pivot = shot, shot.target
        return self.mix(dt, view)

    def mix(self, dt: float, players_view: View) -> View:
        """Let `dt` pass, and blend each layer over those before it."""
        layers, hidden = self.layers, 0
        for index, layer in enumerate(layers):
            layer.age += dt
            if layer.weight == 1:
                hidden = index
        del layers[:hidden]
        view, pivot, share = layers[0].view or players_view, layers[0].pivot, float(layers[0].key is not None)
        for layer in layers[1:]:
            pivot, weight = pivot if layer.pivot is None else layer.pivot, layer.weight
            view = layer.blend.between(
                view, layer.view or players_view, weight, view.target if pivot is None else pivot
            )
            share += ((layer.key is not None) - share) * weight
        self.share = share
        return view
