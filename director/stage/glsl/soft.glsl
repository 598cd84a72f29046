// The soft layer has no depth buffer. What is drawn in it reads the depth of the world instead.
#ifdef FRAGMENT
uniform sampler2D depth;
uniform vec2 clip;  // m to the near and the far plane

// Metres ahead of the eye, of the world behind this fragment or `offset` of the world's pixels beside it.
float world_depth(vec2 offset) {
    vec2 place = clamp(gl_FragCoord.xy * PICTURE / SOFT_PICTURE + offset, vec2(0.0), PICTURE - 1.0);
    return clip.x / (1.0 + clip.x / clip.y - texelFetch(depth, ivec2(place), 0).r);
}
#endif
