/* Links with either Darknet: darknet CFG WEIGHTS PICTURE FRAME OUT SIDE
 *
 * Writes WEIGHTS again with Darknet's own code. PICTURE (at the cfg's size) and FRAME (1280x720) are planes of
 * floats. OUT gets the frame as Darknet prepares it at SIDE x SIDE, letterboxed and then stretched, and then for each
 * box of the picture its centre, size and class scores. */
#include "darknet.h"

#ifdef ALEXEY
void save_weights(network net, char *filename);
#define NET(net) *net
#else
#define NET(net) net
#endif

static image read_image(char *path, int width, int height) {
    image read = make_image(width, height, 3);
    FILE *file = fopen(path, "rb");
    if (fread(read.data, sizeof(float), 3 * width * height, file) != 3 * width * height) exit(1);
    return read;
}

int main(int count, char **arguments) {
    network *net = load_network(arguments[1], arguments[2], 0);
    save_weights(NET(net), arguments[2]);
#ifndef ALEXEY
    /* Redmon's GPU code, which trained the released weights, adds this to the variance. His CPU code does not. */
    for (layer *own = net->layers; own < net->layers + net->n; own++)
        for (int filter = 0; own->batch_normalize && filter < own->n; filter++) own->rolling_variance[filter] += 1e-5f;
#endif
    FILE *out = fopen(arguments[5], "wb");
    image frame = read_image(arguments[4], 1280, 720);
    int side = atoi(arguments[6]);
    fwrite(letterbox_image(frame, side, side).data, sizeof(float), 3 * side * side, out);
    fwrite(resize_image(frame, side, side).data, sizeof(float), 3 * side * side, out);
    network_predict(NET(net), read_image(arguments[3], net->w, net->h).data);

    /* With a tree, Darknet gives the scores of 200 chosen classes. */
    int classes = net->layers[net->n - 1].classes, map[200], boxes = 0;
    for (int place = 0; place < 200; place++) map[place] = place * (classes / 200 + 1) % classes;
    int *chosen = net->layers[net->n - 1].softmax_tree ? map : NULL;
#ifdef ALEXEY
    detection *found = get_network_boxes(net, net->w, net->h, -1e9, 0.5, chosen, 0, &boxes, 0);
#else
    detection *found = get_network_boxes(net, net->w, net->h, -1e9, 0.5, chosen, 0, &boxes);
#endif
    for (int box = 0; box < boxes; box++) {
        fwrite(&found[box].bbox, sizeof(float), 4, out);
        fwrite(found[box].prob, sizeof(float), chosen ? 200 : classes, out);
    }
    return fclose(out);
}
