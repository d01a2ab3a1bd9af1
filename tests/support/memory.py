from django.http import HttpResponse

from play.web.memory import forget_all


def forget_everything(client):
    response = HttpResponse()
    forget_all(client.get("/about/").wsgi_request, response)
    client.cookies.update(response.cookies)
