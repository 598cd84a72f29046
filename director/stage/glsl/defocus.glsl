// Depth of field: a blurred copy of the world, laid over it in the soft layer.
// Only what lies well beyond the subject softens. A blurred foreground would smear the player and look like a miniature.
#include "frame.glsl"
#include "card.glsl"
#include "soft.glsl"

#ifdef FRAGMENT
uniform sampler2D picture;
uniform float aperture[1];  // 0 to 1: the blur of the horizon

void main() {
    vec2 arm = vec2(1.5, 0.6) * PICTURE.y / 720.0;
    // The nearest depth of all that the blur reads, so that the subject does not bleed into the background.
    float nearest = min(min(world_depth(arm * 2.0), world_depth(arm * -2.0)), min(world_depth(arm.yx * vec2(-2.0, 2.0)), world_depth(arm.yx * vec2(2.0, -2.0))));
    float blur = saturate(1.0 - (2.0 * FOCUS + 70.0) / nearest) * aperture[0];
    vec2 along = arm * TEXEL * blur, across = vec2(-arm.y, arm.x) * TEXEL * blur;
    vec4 sum = textureLod(picture, uv + along, 0.0) + textureLod(picture, uv - along, 0.0);
    sum += textureLod(picture, uv + across, 0.0) + textureLod(picture, uv - across, 0.0);
    // Lines have no depth. They lower the picture's alpha instead, and stay sharp.
    pixel = vec4(sum.rgb * 0.25, 1.0) * (saturate(blur * 1.6) * saturate(sum.a * 4.0 - 15.0));
}
#endif
