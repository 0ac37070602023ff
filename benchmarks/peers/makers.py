"""The makers' own torch networks, writing checkpoints, exports and their answers. See cases.py."""

import copy
import functools
import importlib.abc
import importlib.machinery
import runpy
import shutil
import sys
import types
from unittest import mock

import numpy as np
import torch
import yaml
from cases import HEIGHT, WIDTH, checkout, coarse, corners, family, folder, frame, kernel, picture, record

torch.set_grad_enabled(False)
torch.set_num_threads(1)
# These repositories are older than the default exporter.
torch.onnx.export = torch.onnx._export = functools.partial(torch.onnx.export, dynamo=False)
SMALL = {"nc": 3}


def absent(*packages):
    """Stands in for packages that the makers import for training and logging."""

    class Finder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
        def find_spec(self, name, *_):
            wanted = name.partition(".")[0] in packages
            return importlib.machinery.ModuleSpec(name, self, is_package=True) if wanted else None

        def create_module(self, spec):
            module = types.ModuleType(spec.name)
            module.__getattr__ = lambda name: (
                getattr(mock.MagicMock, name) if name[:2] == "__" else mock.MagicMock()
            )
            module.__version__ = "8"
            return module

        def exec_module(self, _):
            pass

    sys.meta_path.append(Finder())


def tensor(pixels, scale=1 / 255):
    return torch.from_numpy(pixels.copy()).permute(2, 0, 1)[None].float() * scale


def randomised(model, given=None):
    """Random weights, with BatchNorm statistics near to those of the picture, so that the signal lives."""
    random = np.random.RandomState(0)
    norms = [module for module in model.modules() if isinstance(module, torch.nn.BatchNorm2d)]
    gains = {id(norm.weight) for norm in norms}
    for name, values in model.named_parameters():
        if "dfl" in name or ".proj_conv" in name or name.endswith(".proj"):
            continue
        if values.ndim == 1 or "implicit" in name:
            low, high = (0.2, 0.6) if id(values) in gains else (0.6, 1.4) if "alpha" in name else (-0.5, 0.5)
            values.data = torch.from_numpy(
                np.round(random.uniform(low, high, values.shape) * 16) / 16
            ).float()
        else:
            values.data = torch.from_numpy(kernel(values.shape))
    model.eval()
    for norm in norms:
        norm.momentum = 1.0
        norm.train()
    model(tensor(picture) if given is None else given)
    for norm in norms:
        for values, spread in ((norm.running_var, (1, 1.4)), (norm.running_mean, (0.9, 1.1))):
            values.copy_(torch.from_numpy(coarse(values.numpy() * random.uniform(*spread, len(values)))))
    return model.eval()


def quiet(model, classes):
    """One that finds nothing, as random weights would otherwise find thousands of objects."""
    for name, values in model.named_parameters():
        if classes in name and name.endswith("bias"):
            values -= 12
    return model


def first(outputs):
    return first(outputs[0]) if isinstance(outputs, tuple | list) else outputs[0].numpy()


def with_objectness(model, given=None):
    table = first(model.float().eval()(tensor(picture) if given is None else given))
    return {"boxes": corners(table), "scores": table[:, 5:] * table[:, 4:5]}


def count(model):
    return sum(values.numel() for values in model.parameters())


def pickled(name, model, **others):
    """Saves it in half precision as the makers do, without their layer table, and gives it back as saved."""
    saved = copy.deepcopy(model).half()
    if name.startswith("small-"):
        vars(saved).pop("yaml", None)
    torch.save({"model": saved} | others, folder / name)
    return model.half().float()


def script(path, *arguments):
    with mock.patch.object(sys, "argv", [path, *map(str, arguments)]):
        runpy.run_path(str(checkout / path), run_name="__main__")


def yolox():
    from yolox.data.data_augment import preproc
    from yolox.exp import get_exp

    def build(size, **changes):
        experiment = get_exp(str(checkout / f"exps/default/yolox_{size}.py"))
        vars(experiment).update(changes)
        return experiment.get_model()

    def prepare(rgb, size):
        return torch.from_numpy(preproc(rgb[..., ::-1].copy(), size)[0])[None]

    given = prepare(picture, (HEIGHT, WIDTH))
    for size in ("nano", "s"):
        model = randomised(build(size), given)
        torch.save({"model": model.state_dict()}, folder / f"yolox-{size}.pth")
        side = 416 if size == "nano" else 640
        prepared = prepare(frame, (side, side))[0]
        record(
            f"yolox-{size}.pth", **with_objectness(model, given), prepared=prepared, parameters=count(model)
        )
    for kind, size in {"yolox": "s", "yolox-separable": "nano"}.items():
        _answer_for_arrays(kind, build(size, depth=0.33, width=0.125, num_classes=3), 1)


def _answer_for_arrays(kind, model, scale=1 / 255):
    """For the networks of tests/support/checkpoints.py, in the order of our cells."""
    missing, unexpected = model.load_state_dict(torch.load(folder / f"{kind}.arrays"), strict=False)
    assert not unexpected and all("dfl" in name for name in missing), (missing, unexpected)
    given = tensor(np.load(folder / "seeded.npy"), scale)
    table = first(model.eval()(given))
    if kind == "yolov5":  # theirs lists each anchor's cells in turn, and ours each cell's anchors
        ends = np.cumsum([3 * given[0, 0].numel() // int(stride) ** 2 for stride in model.stride])[:-1]
        table = np.vstack(
            [np.hstack(np.split(level, 3)).reshape(level.shape) for level in np.split(table, ends)]
        )
    scores = table[4:].T if kind == "yolov8" else table[:, 5:] * table[:, 4:5]
    boxes = corners(table.T if kind == "yolov8" else table)
    np.save(
        folder / f"{kind}.answers.npy", np.column_stack([boxes, scores.max(axis=1), scores.argmax(axis=1)])
    )


def _table(pattern, **changes):
    return yaml.safe_load(next(checkout.rglob(pattern)).read_text()) | changes


def _letterboxed(letterbox, **options):
    return tensor(letterbox(frame, 640, **options)[0])[0]


def yolov5():
    from models.experimental import attempt_load
    from models.yolo import DetectionModel
    from utils.augmentations import letterbox

    for size in ("n", "n6"):
        model = pickled(f"yolov5{size}.pt", randomised(DetectionModel(_table(f"yolov5{size}.yaml"))))
        extra = {"prepared": _letterboxed(letterbox), "parameters": count(model)} if size == "n" else {}
        record(f"yolov5{size}.pt", **with_objectness(model), **extra)
    record("real-yolov5n.pt", **with_objectness(attempt_load(str(folder / "real-yolov5n.pt"), fuse=False)))
    _answer_for_arrays("yolov5", DetectionModel(_table("yolov5n.yaml", width_multiple=0.125, nc=3)))


def scaled_yolov4():
    # The makers' Mish is a CUDA extension.
    sys.modules["mish_cuda"] = mish = types.ModuleType("mish_cuda")
    mish.MishCuda = type("MishCuda", (torch.nn.Mish,), {"__module__": "mish_cuda"})
    from models.yolo import Model
    from utils.datasets import letterbox

    for name, changes in {
        "scaled-yolov4-p5.pt": {},
        "small-scaled-yolov4.pt": SMALL | {"width_multiple": 0.0625, "depth_multiple": 0.1},
    }.items():
        model = pickled(name, randomised(Model(_table("yolov4-p5.yaml", **changes))))
        record(name, **with_objectness(model), prepared=_letterboxed(letterbox))


def yolor():
    absent("pytorch_wavelets", "mish_cuda")
    from models.models import Darknet
    from utils.datasets import letterbox

    shutil.copy(checkout / "cfg/yolor_p6.cfg", folder / "yolor-p6.cfg")
    # The first has no cfg beside it, so that it is read into our own definition.
    for name, cfg in {
        "yolor-csp": checkout / "cfg/yolor_csp.cfg",
        "yolor-p6": None,
        "small-yolor": None,
    }.items():
        model = randomised(Darknet(str(cfg or folder / f"{name}.cfg")))
        torch.save({"model": model.state_dict()}, folder / f"{name}.pt")
        extra = {"prepared": _letterboxed(letterbox, auto_size=32), "parameters": count(model)} if cfg else {}
        record(f"{name}.pt", **with_objectness(model), **extra)


def yolov7():
    from models.yolo import Model
    from utils.datasets import letterbox

    narrow = SMALL | {"width_multiple": 0.0625}
    for name, (table, changes) in {
        "yolov7-tiny": ("yolov7-tiny", {}),
        "yolov7": ("yolov7", {}),
        "yolov7-e6e-narrow": ("yolov7-e6e", {"width_multiple": 0.2}),
        "small-yolov7": ("yolov7", narrow),
    }.items():
        model = pickled(f"{name}.pt", randomised(Model(_table(f"training/{table}.yaml", **changes))))
        answers = with_objectness(model)
        extra = {} if changes else {"prepared": _letterboxed(letterbox), "parameters": count(model.fuse())}
        record(f"{name}.pt", **answers, **extra)
        if name == "yolov7":
            record("yolov7-fused.pt", **with_objectness(pickled("yolov7-fused.pt", _without_implicit(model))))
        if name == "yolov7-tiny":
            for export, options in {
                "nms": ["--end2end", "--max-wh", 640, "--conf-thres", 0.01],
                "plain": [],
            }.items():
                script(
                    "export.py",
                    "--weights",
                    folder / f"{name}.pt",
                    "--grid",
                    "--img-size",
                    HEIGHT,
                    WIDTH,
                    *options,
                )
                (folder / f"{name}.onnx").rename(folder / f"{name}-{export}.onnx")
                record(f"{name}-{export}.onnx", **answers, nms=bool(options))


def _without_implicit(fused):
    """As the makers' reparameterisation leaves it: a plain Detect, whose convolutions hold the implicit layers."""
    from models.yolo import Detect

    head = fused.model[-1]
    del head.ia, head.im, head.forward
    head.__class__ = Detect
    return fused


def yolov6():
    from yolov6.core.inferer import Inferer
    from yolov6.layers.common import RepVGGBlock
    from yolov6.models.yolo import build_model
    from yolov6.utils.config import Config
    from yolov6.utils.torch_utils import fuse_model

    prepared = Inferer.process_image(frame[..., ::-1], [640, 640], 32, False)[0]
    for name in ("yolov6n", "yolov6m", "yolov6l", "yolov6n6", "small-yolov6n", "small-yolov6m"):
        config, small = (
            Config.fromfile(str(checkout / f"configs/{name.removeprefix('small-')}.py")),
            "small" in name,
        )
        config.setdefault("training_mode", "repvgg")
        if small:
            config.model.width_multiple, config.model.depth_multiple = 0.0625, 0.2
        model = pickled(f"{name}.pt", randomised(build_model(config, 3 if small else 80, "cpu")), ema=None)
        answers = with_objectness(model)
        for layer in list(fuse_model(model).modules()):
            if isinstance(layer, RepVGGBlock):
                layer.switch_to_deploy()
        extra = {} if small or name == "yolov6n6" else {"prepared": prepared, "parameters": count(model)}
        record(f"{name}.pt", **answers, **extra)
        if name == "yolov6n":
            for export, options in {"nms": ["--end2end", "--ort", "--conf-thres", 0.01], "plain": []}.items():
                weights = ["--weights", folder / f"{name}.pt", "--device", "cpu"]
                script("deploy/ONNX/export_onnx.py", *weights, "--img-size", HEIGHT, WIDTH, *options)
                (folder / f"{name}.onnx").rename(folder / f"{name}-{export}.onnx")
                record(f"{name}-{export}.onnx", **answers, nms=bool(options))


def ultralytics():
    from PIL import Image
    from ultralytics import YOLO
    from ultralytics.data.augment import LetterBox, classify_transforms
    from ultralytics.nn import tasks
    from ultralytics.utils.ops import process_mask

    def build(name, small=False):
        table = tasks.yaml_model_load(f"{name}.yaml")
        if small:
            table |= SMALL | {"scales": {"n": [0.2, 0.0625, 1024]}}
            table["head"][-1][3] = (
                [*table["head"][-1][3][:1], 8, 128] if "seg" in name else table["head"][-1][3]
            )
        kind = {"seg": "Segmentation", "pose": "Pose", "cls": "Classification"}.get(
            name.split("-")[-1], "Detection"
        )
        return getattr(tasks, f"{kind}Model")(table, verbose=False)

    def lively(model):
        for name, values in randomised(model).named_parameters():
            if "cv2" in name and values.shape == (4,) and name.endswith(".2.bias"):
                values += 3  # YOLO26's boxes would be inside out
        return model

    def answers(model):
        outputs, head = model.float().eval()(tensor(picture)), model.model[-1]
        if isinstance(head, tasks.Classify):
            return {"scores": first(outputs)}
        table = first(outputs).T
        found, extras = (
            {"boxes": corners(table), "scores": table[:, 4 : 4 + head.nc]},
            table[:, 4 + head.nc :],
        )
        if isinstance(head, tasks.Segment):
            given = outputs[0][1][0], torch.tensor(extras), torch.tensor(found["boxes"])
            found["masks"] = process_mask(*given, (HEIGHT, WIDTH), upsample=True).numpy()
        if isinstance(head, tasks.Pose):
            found["keypoints"] = extras.reshape(len(table), *head.kpt_shape)
        return found

    letterboxed = tensor(LetterBox(640, auto=True)(image=frame))[0]
    cropped = classify_transforms(224)(Image.fromarray(frame))
    tasks_of = ("", "-seg", "-pose", "-cls")
    names = [f"{version}n{task}" for version in ("yolov8", "yolo11", "yolo26") for task in tasks_of]
    for name in [*names, "yolo11m", "yolov8n-p2", "yolov5n"]:
        file = f"{name.replace('v5n', 'v5nu')}.pt"
        model = pickled(
            file, lively(build(name)), train_args={"task": tasks.guess_model_task(f"{name}.yaml")}
        )
        own = answers(model)
        lean = count(copy.deepcopy(model).fuse(verbose=False))
        record(file, **own, prepared=cropped if "cls" in name else letterboxed, parameters=lean)
        exports = {"plain": {}} if name in names[:5] else {}
        exports |= {"nms": {"nms": True, "conf": 0.01}} if name in names[:3] else {}
        exports |= {"end-to-end": {"nms": False}} if name == "yolo26n" else {}
        for export, options in exports.items():
            path = YOLO(folder / file).export(format="onnx", imgsz=(HEIGHT, WIDTH), opset=17, **options)
            shutil.move(path, folder / f"{name}-{export}.onnx")
            if export == "end-to-end":
                head = model.model[-1]
                head.cv2, head.cv3 = head.one2one_cv2, head.one2one_cv3
                own = answers(model)
            record(f"{name}-{export}.onnx", **own, nms=bool(options))
        if name in ("yolov8n", "yolo26n"):
            model.model[-1].end2end = name == "yolo26n"
            fused = pickled(f"{name}-fused.pt", model.fuse(verbose=False))
            fused.model[-1].postprocess, fused.model[-1].xyxy = lambda table: table.mT, False
            own = answers(fused)
            if name == "yolo26n":  # its one-to-one head gives corners
                own["boxes"] = first(fused(tensor(picture))).T[:, :4]
            record(f"{name}-fused.pt", **own)
    for name in ("yolo11n", "yolo26n-pose", "yolo26n-seg", "yolov8n-seg", "yolov8n-pose", "yolov8n-cls"):
        record(f"small-{name}.pt", **answers(pickled(f"small-{name}.pt", lively(build(name, True)))))
    record("real-yolov8n.pt", **answers(torch.load(folder / "real-yolov8n.pt")["model"]))
    table = tasks.yaml_model_load("yolov8n.yaml") | SMALL | {"scales": {"n": [0.33, 0.125, 1024]}}
    _answer_for_arrays("yolov8", tasks.DetectionModel(table, verbose=False))


def damo_yolo():
    absent("tensorrt", "timm", "pycuda", "cuda")
    from damo.config.base import parse_config
    from damo.detectors.detector import build_local_model
    from damo.utils import model_utils
    from damo.utils.demo_utils import transform_img

    model_utils.get_model_info = lambda *_: ""  # which times hundreds of runs
    # The makers' converter only writes squares.
    side, path = HEIGHT, "configs/damoyolo_tinynasL20_T.py"
    config = parse_config(path)

    def convert(size, file, *options):
        given = ["-f", path, "-c", folder / "damo.state", "--batch_size", 1, "--device", "cpu"]
        script("tools/converter.py", *given, "--img_size", size, *options)
        shutil.move(next(checkout.glob("damoyolo*.onnx")), folder / file)

    def prepare(rgb):
        return transform_img(rgb, 0, **config.test.augment.transform, infer_size=(side, side)).tensors

    model, square = build_local_model(config, "cpu"), picture[:, :side]
    model.head.nms = False
    scores, boxes = randomised(model, prepare(square))(prepare(square))
    torch.save({"model": model.state_dict()}, folder / "damo.state")
    convert(side, "damo-yolo.onnx")  # with NMS inside it gives wrong boxes, and is refused
    record("damo-yolo.onnx", boxes=boxes[0], scores=scores[0, :, :80], prepared=prepare(frame)[0])
    torch.save({"model": quiet(model, "gfl_cls").state_dict()}, folder / "damo.state")
    convert(640, "timed.onnx")


def yolo_nas():
    absent(
        "boto3",
        "botocore",
        "tensorboard",
        "data_gradients",
        "albumentations",
        "piptools",
        "jsonschema",
    )
    sys.modules["torch.utils.tensorboard"] = mock.MagicMock()
    from super_gradients.training import models
    from super_gradients.training.processing.processing import default_yolo_nas_coco_processing_params

    settings = default_yolo_nas_coco_processing_params()
    model = randomised(models.get("yolo_nas_s", num_classes=80))
    model.set_dataset_processing_params(**settings)
    (boxes, scores), _ = model(tensor(picture))
    found = {"boxes": boxes[0], "scores": scores[0]}
    common = {"input_image_shape": (HEIGHT, WIDTH), "onnx_simplify": False, "num_pre_nms_predictions": 300}
    for export, options in {
        "plain": {"postprocessing": False, "preprocessing": False},
        "batch": {"output_predictions_format": "batch", "confidence_threshold": 0.01},
        "flat": {"output_predictions_format": "flat", "confidence_threshold": 0.01},
    }.items():
        model.export(str(folder / f"yolo-nas-{export}.onnx"), **common, **options)
        record(f"yolo-nas-{export}.onnx", **found, nms=export != "plain")
    prepared = settings["image_processor"].preprocess_image(frame)[0]
    record("yolo-nas-plain.onnx", **found, prepared=prepared)
    whole = common | {"input_image_shape": (640, 640), "output_predictions_format": "flat"}
    quiet(model, "cls_pred").export(str(folder / "timed.onnx"), **whole)


def transformers():
    from PIL import Image
    from transformers import AutoImageProcessor, AutoModelForObjectDetection, YolosConfig, YolosImageProcessor

    torch.manual_seed(0)
    sizes = {
        "hidden_size": 192,
        "num_attention_heads": 3,
        "intermediate_size": 768,
        "image_size": [800, 1333],
    }
    config = YolosConfig(**sizes, num_labels=91, use_mid_position_embeddings=False, initializer_range=0.05)
    yolos = AutoModelForObjectDetection.from_config(config)
    for values in yolos.vit.embeddings.parameters(recurse=False):  # they start as zeros
        values.normal_()
    yolos.save_pretrained(folder / "yolos-tiny")
    YolosImageProcessor(size={"shortest_edge": 512, "longest_edge": 1333}).save_pretrained(
        folder / "yolos-tiny"
    )
    for name, source in {
        "yolos-tiny": folder / "yolos-tiny",
        "facebook+detr-resnet-50": "facebook/detr-resnet-50",
    }.items():
        processor, model = (
            AutoImageProcessor.from_pretrained(source),
            AutoModelForObjectDetection.from_pretrained(source),
        )
        outputs = model.eval()(
            processor(Image.fromarray(picture), do_resize=False, return_tensors="pt").pixel_values
        )
        (found,) = processor.post_process_object_detection(outputs, -1, [(HEIGHT, WIDTH)])
        prepared = processor(Image.fromarray(frame), return_tensors="pt").pixel_values[0]
        record(name, boxes=found["boxes"], scores=outputs.logits[0].softmax(1)[:, :-1], prepared=prepared)


globals()[family.replace("-", "_")]()
