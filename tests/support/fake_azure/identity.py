"""Microsoft Entra: service principals, browser and device sign-ins, and refresh tokens."""
import base64
import hashlib
import json
import secrets
import time
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import ProxyHandler, build_opener

from .proxy import Refusal, Router

TENANT = "aaaaaaaa-0000-0000-0000-000000000001"
SECRET = "s3cret+of/the~principal"
USER = "ada@example.com"


def base64url(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def jwt(audience, **claims):
    now = int(time.time())
    claims.update(aud=audience, iss=f"https://sts.windows.net/{TENANT}/", iat=now - 60, nbf=now - 60, exp=now + 3600,
                  upn=USER, preferred_username=USER, uti=secrets.token_hex(8))
    return ".".join(base64url(json.dumps(part).encode()) for part in ({"alg": "RS256", "typ": "JWT"}, claims, "x"))


def oauth_error(code, description=""):
    return 400, {"error": code, "error_description": description or code}, {}


class Identity(Router):
    def __init__(self):
        self.tokens, self.refresh_tokens, self.codes = {}, {}, {}
        self.lifetime, self.needs_mfa, self.device_polls = 3600, False, 0

    def issue(self, audience, has_mfa=False):
        token = jwt(audience)
        self.tokens[token] = audience, has_mfa
        return token

    def check(self, request, audience):
        given, has_mfa = self.tokens.get(request.headers.get("Authorization", "")[7:], (None, False))
        if given != audience:
            raise Refusal(401, "The access token is missing, expired or for another service.")
        if self.needs_mfa and request.command == "PUT" and not has_mfa:
            claims = base64.b64encode(b'{"access_token":{"acrs":{"essential":true,"values":["p1"]}}}').decode()
            raise Refusal(401, "RequestDisallowedByAzure",
                          {"WWW-Authenticate": f'Bearer realm="", error="insufficient_claims", claims="{claims}"'})

    def browse(self, url, state=None):
        """Plays the user's browser."""
        asked, code = dict(parse_qsl(urlsplit(url).query)), secrets.token_hex(8)
        self.codes[code] = asked
        back = asked["redirect_uri"].replace("localhost", "127.0.0.1")
        try:
            query = urlencode({"code": code, "state": state or asked["state"]})
            return build_opener(ProxyHandler({})).open(f"{back}/?{query}", timeout=10).status
        except OSError as error:
            return getattr(error, "code", 0)

    def on_device_code(self, request):
        """POST .*/devicecode"""
        return {"device_code": "pending", "user_code": "WXYZ-1234", "interval": 1, "expires_in": 900,
                "verification_uri": "https://login.example.com/device"}

    def on_token(self, request):
        """POST .*/token"""
        form = dict(parse_qsl(request.body.decode()))
        grant, has_mfa = form["grant_type"], False
        if grant == "client_credentials" and form.get("client_secret") != SECRET:
            return oauth_error("invalid_client", "AADSTS7000215: Invalid client secret provided.\r\nTrace ID: 1")
        if grant == "authorization_code":
            asked = self.codes.pop(form["code"], {})
            if asked.get("code_challenge") != base64url(hashlib.sha256(form["code_verifier"].encode()).digest()):
                return oauth_error("invalid_grant", "The code verifier does not match.")
            has_mfa = "acrs" in asked.get("claims", "")
        if grant == "refresh_token":
            if form["refresh_token"] not in self.refresh_tokens:
                return oauth_error("invalid_grant", "AADSTS700082: The refresh token has expired due to inactivity.")
            has_mfa = self.refresh_tokens[form["refresh_token"]]
        if grant.endswith("device_code"):
            self.device_polls += 1
            if self.device_polls == 1:
                return oauth_error("authorization_pending")
        audience = form.get("scope", "https://management.azure.com/.default").partition("/.default")[0]
        answer = {"access_token": self.issue(audience, has_mfa), "expires_in": self.lifetime}
        if grant != "client_credentials":
            answer.update(refresh_token="refresh-" + secrets.token_hex(12), id_token=jwt("client"))
            self.refresh_tokens[answer["refresh_token"]] = has_mfa
        return answer
