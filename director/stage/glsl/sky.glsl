// A graded sky with thin cloud and the sun's glare, behind everything else.
#include "light.glsl"
varying vec3 way, air;

#ifdef VERTEX
void main() {
    way = p3d_Vertex.xyz;
    air = air_colour(way);
    gl_Position = on_screen(EYE + way * 15000.0);
}

#else
uniform sampler2D clouds;

void main() {
    vec3 ray = normalize(way);
    float up = max(ray.z, 0.0), low = 1.0 - up;
    low *= low;
    float off_sun = 1.0 - dot(ray, TO_SUN);
    float glare = 1.0 / (1.0 + off_sun * 16.0);
    vec3 colour = mix(ZENITH, air, saturate(low * low * (1.0 - glare * 0.5) + glare * 0.5));

    vec4 wisps = texture(clouds, ray.xy / (up + 0.14) * vec2(0.3, 0.17) + vec2(TIME / 1800.0, 0.3));
    float cloud = saturate((wisps.r * 0.55 + wisps.g * 0.6 + wisps.b * 0.15 + wisps.a * 0.1 - 0.86 + CLOUD * 0.4) * 2.4) * saturate(up * 9.0 - 0.2);
    colour = mix(colour, mix(air, GLARE, 0.45 + 0.55 * glare), cloud * cloud * (3.0 - 2.0 * cloud) * 0.55);

    float sun = 0.00011 / (off_sun + 0.00003);
    float halo = DETAIL == 0 ? 0.0 : saturate(1.0 - abs(off_sun - 0.076) * 110.0);  // ice in the air, 22° from the sun
    colour += GLARE * (sun * 0.8 + glare * glare * glare * 0.13 + halo * halo * 0.05) * saturate(up * 30.0);
    pixel = vec4(colour, 1.0);
}
#endif
