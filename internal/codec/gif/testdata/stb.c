// Writes the frames of the GIF on standard input as raw RGBA.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_GIF
#define STBI_NO_LINEAR
#include <stb/stb_image.h>

int main(void) {
	static unsigned char file[1 << 24];
	int size = fread(file, 1, sizeof file, stdin), *delays, width, height, frames, channels;
	unsigned char *pixels = stbi_load_gif_from_memory(file, size, &delays, &width, &height, &frames, &channels, 4);
	return !pixels || fwrite(pixels, 4 * width * height, frames, stdout) != frames;
}
