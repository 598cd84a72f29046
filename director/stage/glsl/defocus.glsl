// Depth of field: a blurred copy of the world, laid over it in the soft layer.
// Only what lies well beyond the subject softens. A blurred foreground would smear the player and look like a miniature.
#include "frame.glsl"
#include "card.glsl"
#include "soft.glsl"

#ifdef FRAGMENT
uniform sampler2D picture;
uniform float aperture[1];  // 0 to 1: the blur of the horizon

void main() {
    float reach = 1.7 * PICTURE.y / 720.0;
    vec2 a = vec2(0.0, reach), b = vec2(0.87, -0.5) * reach, c = vec2(-0.87, -0.5) * reach;
    // The nearest depth of all that the blur reads, so that the subject does not bleed into the background.
    float nearest = min(min(world_depth(a * 2.0), world_depth(b * 2.0)), world_depth(c * 2.0));
    float blur = saturate(1.0 - (2.0 * FOCUS + 70.0) / nearest) * aperture[0];
    vec2 step = TEXEL * blur;
    vec4 sum = textureLod(picture, uv + a * step, 0.0) + textureLod(picture, uv + b * step, 0.0);
    sum += textureLod(picture, uv + c * step, 0.0);
    // Lines have no depth. They lower the picture's alpha instead, and stay sharp.
    pixel = vec4(sum.rgb / 3.0, 1.0) * (saturate(blur * 1.6) * saturate(sum.a * 4.0 - 11.0));
}
#endif
