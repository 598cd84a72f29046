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
    float blur = saturate(1.0 - 2.2 * FOCUS / nearest) * aperture[0];
    vec2 along = arm * TEXEL * blur, across = vec2(-arm.y, arm.x) * TEXEL * blur;
    vec3 sum = textureLod(picture, uv + along, 0.0).rgb + textureLod(picture, uv - along, 0.0).rgb;
    sum += textureLod(picture, uv + across, 0.0).rgb + textureLod(picture, uv - across, 0.0).rgb;
    pixel = vec4(sum * 0.25, 1.0) * saturate(blur * 1.6);
}
#endif
