// Depth of field: a blurred copy of the world, laid over it in the soft layer.
// Only what lies well beyond the subject softens. A blurred foreground would smear the player and look like a miniature.
#include "frame.glsl"
#include "card.glsl"
#include "soft.glsl"

#ifdef FRAGMENT
uniform sampler2D picture;
uniform float aperture[1];  // 0 to 1: the blur of the horizon

void main() {
    // Each lookup is the mean of four pixels, and the lens spreads the result again as it enlarges this layer.
    vec2 arm = vec2(1.0, 0.7) * PICTURE.y / 720.0;
    // The nearer depth on either side, so that the subject does not bleed into the background.
    float nearest = min(world_depth(arm * 2.2), world_depth(arm * -2.2));
    float blur = saturate(1.0 - (2.0 * FOCUS + 70.0) / nearest) * aperture[0];
    vec4 sum = textureLod(picture, uv + arm * TEXEL * blur, 0.0) + textureLod(picture, uv - arm * TEXEL * blur, 0.0);
    // Lines have no depth. They lower the picture's alpha instead, and stay sharp.
    pixel = vec4(sum.rgb * 0.5, 1.0) * (saturate(blur * 1.6) * saturate(sum.a * 4.0 - 7.0));
}
#endif
