// How each repository is tested: facts of SWE-smith's harness as of June 2025.
import type { PythonRecipe } from "@harbor/plugin-sdk/adapters";

const PYTEST = "pytest --disable-warnings --color=no --tb=no --verbose";
const pytest = (test = PYTEST): PythonRecipe => ({ test, logFormat: "pytest-any" });

const PLAIN_PYTEST = `adrienverge/yamllint agronholm/exceptiongroup agronholm/typeguard aio-libs/async-timeout
  alanjds/drf-nested-routers alecthomas/voluptuous amueller/word_cloud andialbrecht/sqlparse
  arrow-py/arrow benoitc/gunicorn borntyping/python-colorlog bottlepy/bottle buriy/python-readability
  burnash/gspread cantools/cantools cdgriffith/box chardet/chardet cknd/stackprinter
  cloudpipe/cloudpickle cog-creators/red-discordbot conan-io/conan cookiecutter/cookiecutter
  cool-rr/pysnooper dask/dask datamade/usaddress davidhalter/parso dbader/schedule
  django-money/django-money django/channels django/daphne encode/starlette erikrose/parsimonious
  facebookresearch/fvcore facebookresearch/hydra facelessuser/soupsieve gawel/pyquery getmoto/moto
  getnikola/nikola google/textfsm graphql-python/graphene gruns/furl gruns/icecream gweis/isodate
  hips/autograd hukkin/tomli instagram/monkeytype iterative/dvc jaraco/inflect
  jawah/charset_normalizer jd/tenacity john-kurkowski/tldextract joke2k/faker jsvine/pdfplumber
  kayak/pypika keleshev/schema kennethreitz/records knio/dominate kurtmckee/feedparser lepture/mistune
  life4/textdistance lincolnloop/python-qrcode luozhouyang/python-string-similarity
  madzak/python-json-logger mahmoud/boltons mahmoud/glom marshmallow-code/apispec
  marshmallow-code/marshmallow marshmallow-code/webargs martinblech/xmltodict
  matthewwithanm/python-markdownify mewwts/addict mimino666/langdetect modin-project/modin
  mozilla/bleach mozillazg/python-pinyin msiemens/tinydb oauthlib/oauthlib pallets/click pallets/flask
  pallets/jinja pallets/markupsafe pandas-dev/pandas pdfminer/pdfminer.six pexpect/ptyprocess
  pndurette/gtts prettytable/prettytable project-monai/monai pudo/dataset pwaller/pyfiglet
  pyasn1/pyasn1 pyca/pyopenssl pycqa/flake8 pydata/patsy pydicom/pydicom pygments/pygments
  pylint-dev/astroid pyparsing/pyparsing pytest-dev/iniconfig python-hyper/h11
  python-jsonschema/jsonschema python-openxml/python-docx python-trio/trio pyupio/safety
  pyutils/line_profiler pyvista/pyvista r1chardj0n3s/parse rsalmei/alive-progress rubik/radon
  rustedpy/result scanny/python-pptx scrapy/scrapy seatgeek/thefuzz seperman/deepdiff sloria/environs
  spulec/freezegun sqlfluff/sqlfluff sunpy/sunpy suor/funcy sympy/sympy termcolor/termcolor
  theskumar/python-dotenv tobymao/sqlglot tox-dev/pipdeptree tweepy/tweepy vi3k6i5/flashtext
  weaveworks/grafanalib`;

/** By the repository's name in lower case. */
export const RECIPES = new Map<string, PythonRecipe>([
  ...PLAIN_PYTEST.split(/\s+/).map((name) => [name, pytest()] as const),
  ["gin-gonic/gin", { test: "go test -v ./...", logFormat: "gotest" }],
  ["jax-ml/jax", pytest(`${PYTEST} -n auto`)],
  ["mido/mido", pytest(`${PYTEST} -rs -c /dev/null`)],
  ["paramiko/paramiko", pytest("pytest -rA --color=no --disable-warnings")],
  ["pydantic/pydantic", pytest(`/root/.local/bin/uv run ${PYTEST}`)],
  ["python/mypy", pytest("pytest --color=no -rA -k")],
  ["tkrajina/gpxpy", pytest(`${PYTEST} test.py`)],
  ["tornadoweb/tornado", { test: "python -m tornado.test --verbose", logFormat: "unittest" }],
  ["un33k/python-slugify", { test: "python test.py --verbose", logFormat: "unittest" }],
]);
