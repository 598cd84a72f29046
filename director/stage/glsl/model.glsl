// A loaded model, which Panda3D has already skinned. models/materials.py sets the textures and the inputs.
#include "light.glsl"
uniform vec3 opacities;  // the least that is drawn, the one below which it is drawn, and the least that casts a shadow
varying vec4 colour;
varying vec2 colour_uv;

#ifndef CASTING
varying vec3 normal, to_eye, seen, flash;
varying vec4 haze;
varying vec2 normal_uv, emission_uv, metal_uv;
#endif

#ifdef VERTEX
uniform mat4 p3d_ModelMatrix, p3d_TextureMatrix[4];
uniform vec4 p3d_ColorScale, base_colour;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in vec2 p3d_MultiTexCoord0, p3d_MultiTexCoord1, p3d_MultiTexCoord2, p3d_MultiTexCoord3;

vec2 moved(int slot, vec2 uv) { return (p3d_TextureMatrix[slot] * vec4(uv, 0.0, 1.0)).xy; }

void main() {
    vec3 point = (p3d_ModelMatrix * p3d_Vertex).xyz;
    colour = p3d_Color * p3d_ColorScale * base_colour;
    colour_uv = moved(0, p3d_MultiTexCoord0);
#ifdef CASTING
    gl_Position = in_shadow_map(point);
#else
    vec3 facing = dot(p3d_Normal, p3d_Normal) > 0.0 ? p3d_Normal : vec3(0.0, 0.0, 1.0);
    normal = normalize(transpose(inverse(mat3(p3d_ModelMatrix))) * facing);
    to_eye = EYE - point;
    seen = shadow_place(point, dot(normal, TO_SUN) < 0.0 ? -normal : normal);  // either side may be the lit one
    flash = flashes_on(point, normal);
    haze = haze_at(point, 1.0);
    normal_uv = moved(1, p3d_MultiTexCoord1);
    emission_uv = moved(2, p3d_MultiTexCoord2);
    metal_uv = moved(3, p3d_MultiTexCoord3);
    gl_Position = on_screen(point);
#endif
}

#elif defined(CASTING)
uniform sampler2D p3d_Texture0;

void main() {
    gl_FragDepth = shadow_depth();
    if (opacities.z > 0.0 && colour.a * texture(p3d_Texture0, colour_uv).a < opacities.z) discard;
    pixel = vec4(1.0);
}

#else
uniform sampler2D p3d_Texture0, p3d_Texture1, p3d_Texture2, p3d_Texture3;
uniform vec3 emission;
uniform vec4 p3d_ColorScale;
uniform vec4 finish;  // metal, roughness, the strength of the normal map, and whether there is a metal map

// The tangents come from how the position and the texture change across the screen, so a mesh needs none.
vec3 bumped(vec3 n) {
    vec3 across = cross(n, dFdy(to_eye)), up = cross(dFdx(to_eye), n);
    vec2 uv_across = dFdx(normal_uv), uv_up = dFdy(normal_uv);
    vec3 tangent = across * uv_across.x + up * uv_up.x, bitangent = across * uv_across.y + up * uv_up.y;
    vec3 bump = texture(p3d_Texture1, normal_uv).xyz * 2.0 - 1.0;
    vec3 tilt = tangent * inversesqrt(dot(tangent, tangent) + 1e-30) * bump.x;
    tilt += bitangent * inversesqrt(dot(bitangent, bitangent) + 1e-30) * bump.y;
    return normalize(n * bump.z + tilt * finish.z);
}

// Metal tints what it mirrors, which is the sky above, the ground below and the sun.
vec3 mirrored_light(float roughness, vec3 n, vec3 eye, float sun) {
    vec3 way = reflect(-eye, n);
    vec3 sky = mix(HORIZON, ZENITH, saturate(way.z * 1.5));
    vec3 around = mix(BOUNCE, sky * sky, smoothstep(-0.05 - roughness, 0.05 + roughness, way.z));
    float tightness = 2.0 / (roughness * roughness * roughness + 0.002);
    return around + SUNLIGHT * sun * pow(saturate(dot(way, TO_SUN)), tightness) * (4.0 - 3.0 * roughness);
}

void main() {
    vec4 texel = texture(p3d_Texture0, colour_uv);
    vec3 eye = normalize(to_eye), n = normalize(normal);
    if (dot(n, cross(dFdx(to_eye), dFdy(to_eye))) < 0.0) n = -n;  // the back of a two-sided face
    if (finish.z != 0.0) n = bumped(n);
    vec2 surface = finish.xy;
    if (finish.w > 0.0) surface *= texture(p3d_Texture3, metal_uv).bg;
    vec3 glow = vec3(0.0);
    if (emission != vec3(0.0)) glow = sqrt(emission) * p3d_ColorScale.rgb * texture(p3d_Texture2, emission_uv).rgb;
    float opacity = colour.a * texel.a;
    if (opacity < opacities.x || opacity >= opacities.y) discard;

    vec3 albedo = colour.rgb * texel.rgb * texel.rgb;
    float sun = sunlit(seen);
    vec3 light = shade(albedo, (1.0 - surface.y) * (1.0 - surface.x), n, eye, sun, flash);
    float polish = surface.x * (1.0 - surface.y * surface.y);
    if (polish > 0.0) light = mix(light, albedo * (mirrored_light(surface.y, n, eye, sun) + flash), polish);
    vec3 lit = film(light);
    float cover = opacities.y > 1.0 ? 1.0 : opacity;
    pixel = vec4(mix(sqrt(lit * lit + glow * glow), haze.rgb, haze.a) * cover, cover);
}
#endif
